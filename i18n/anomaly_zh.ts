<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN">
<context>
<name>AnomalyToolbox</name>
<message>
<source>0 is a quarter of the window; the least is a sixteenth.</source>
<translation>0 表示窗口的四分之一；最小为十六分之一。</translation>
</message>
<message>
<source>0 is global RX. Otherwise the mean comes from a window of this side, less its centre.</source>
<translation>0 表示全局 RX。否则均值取自该边长的窗口（不含中心）。</translation>
</message>
<message>
<source>0 keeps a fifth of more than 20 features; of fewer, those with at least half the mean weight.</source>
<translation>0 表示特征多于 20 个时保留五分之一；否则保留权重不低于平均值一半的特征。</translation>
</message>
<message>
<source>0 lets SACT choose.</source>
<translation>0 表示由 SACT 选择。</translation>
</message>
<message>
<source>0 takes 1 on each ring, or 7 in a window.</source>
<translation>0 表示每个环取 1 个，或在窗口中取 7 个。</translation>
</message>
<message>
<source>0 takes the example's size.</source>
<translation>0 表示采用样例的大小。</translation>
</message>
<message>
<source>1 if the model may not fit, otherwise 0</source>
<translation>模型可能不适用时为 1，否则为 0</translation>
</message>
<message>
<source>1 if there are clusters, otherwise 0</source>
<translation>存在聚类为 1，否则为 0</translation>
</message>
<message>
<source>1 ranks by motion alone, 0 by colour alone.</source>
<translation>1 仅按运动排序，0 仅按颜色排序。</translation>
</message>
<message>
<source>1 where the score reaches the threshold, otherwise 0.</source>
<translation>得分达到阈值处为 1，否则为 0。</translation>
</message>
<message>
<source>A CSV file with a value for each band, or with wavelengths and values; or an ENVI library (.sli).</source>
<translation>每个波段一个值或含波长与数值的 CSV 文件；或 ENVI 波谱库 (.sli)。</translation>
</message>
<message>
<source>A box lacks a value, or ends before it starts.</source>
<translation>某个框缺少数值，或终点在起点之前。</translation>
</message>
<message>
<source>A cluster's number in each pixel.</source>
<translation>每个像元的聚类编号。</translation>
</message>
<message>
<source>A confusion matrix needs known classes.</source>
<translation>混淆矩阵需要已知类别。</translation>
</message>
<message>
<source>A field can be in only one of the three lists.</source>
<translation>一个字段只能属于三个列表之一。</translation>
</message>
<message>
<source>A labelling needs 2 to {most} clusters, and this has {count}.</source>
<translation>需要 2 到 {most} 个聚类，而此处有 {count} 个。</translation>
</message>
<message>
<source>A map, the figures, and each confirmed hit.</source>
<translation>地图、各项数字以及每个已确认的目标。</translation>
</message>
<message>
<source>A model fitted on a raster labels only rasters, and one fitted on a table only tables.</source>
<translation>用栅格拟合的模型只能标记栅格，用表格拟合的模型只能标记表格。</translation>
</message>
<message>
<source>A photo, orthomosaic, satellite scene or cube that GDAL can read.</source>
<translation>GDAL 可读取的照片、正射镶嵌图、卫星影像或数据立方体。</translation>
</message>
<message>
<source>A row for each mapped class and a column for each known one, with the class's figures.</source>
<translation>每个制图类别一行，每个已知类别一列，并附该类别的指标。</translation>
</message>
<message>
<source>A spectrum needs an image of at least two bands.</source>
<translation>光谱需要至少有两个波段的影像。</translation>
</message>
<message>
<source>A video, a folder of frames, or one frame of that folder.</source>
<translation>视频、帧文件夹或该文件夹中的一帧。</translation>
</message>
<message>
<source>A weight cannot be negative.</source>
<translation>权重不能为负。</translation>
</message>
<message>
<source>ACE also finds a target that fills only a part of a pixel.</source>
<translation>ACE 也能找到只占像元一部分的目标。</translation>
</message>
<message>
<source>Adaptive coherence (ACE)</source>
<translation>自适应相干估计 (ACE)</translation>
</message>
<message>
<source>Add each field's contribution</source>
<translation>添加各字段的贡献</translation>
</message>
<message>
<source>Adjusted Rand index</source>
<translation>调整兰德指数</translation>
</message>
<message>
<source>All</source>
<translation>全部</translation>
</message>
<message>
<source>All but guard rings are published baselines.</source>
<translation>除保护环外均为已发表的基线方法。</translation>
</message>
<message>
<source>All indices.</source>
<translation>全部指数。</translation>
</message>
<message>
<source>All pairs of {rows:,} rows are compared, which can take minutes.</source>
<translation>将比较 {rows:,} 行的所有配对，可能需要数分钟。</translation>
</message>
<message>
<source>All valid pixels have the same value, so nothing stands out.</source>
<translation>所有有效像元的值都相同，因此没有异常。</translation>
</message>
<message>
<source>An area or an exclusion mask needs a single image.</source>
<translation>区域或排除掩膜只能用于单幅影像。</translation>
</message>
<message>
<source>An example holds no valid pixel.</source>
<translation>有样例不含有效像元。</translation>
</message>
<message>
<source>An example or window may be at most {most} pixels wide.</source>
<translation>样例或窗口的宽度最多为 {most} 像元。</translation>
</message>
<message>
<source>An image is an array of real numbers with rows, columns and perhaps bands.</source>
<translation>影像是由行、列以及可选的波段构成的实数数组。</translation>
</message>
<message>
<source>Anomalous</source>
<translation>异常</translation>
</message>
<message>
<source>Anomaly mask</source>
<translation>异常掩膜</translation>
</message>
<message>
<source>Anomaly score {value:.1f}</source>
<translation>异常得分 {value:.1f}</translation>
</message>
<message>
<source>Anomaly scores</source>
<translation>异常得分</translation>
</message>
<message>
<source>Anomaly search</source>
<translation>异常搜索</translation>
</message>
<message>
<source>Any raster in which higher means more anomalous.</source>
<translation>任何数值越高表示越异常的栅格。</translation>
</message>
<message>
<source>Any vector layer or table, such as a CSV file.</source>
<translation>任何矢量图层或表格，如 CSV 文件。</translation>
</message>
<message>
<source>Anything odd, such as wreckage</source>
<translation>任何异常物，如残骸</translation>
</message>
<message>
<source>Appeared</source>
<translation>出现</translation>
</message>
<message>
<source>Apply a cluster model</source>
<translation>应用聚类模型</translation>
</message>
<message>
<source>Area</source>
<translation>区域</translation>
</message>
<message>
<source>Area under the ROC curve</source>
<translation>ROC 曲线下面积</translation>
</message>
<message>
<source>Areas</source>
<translation>面积</translation>
</message>
<message>
<source>As in: 1=Forest; 2=Water; 3=Forest. Clusters of one name merge. The same seed gives the same numbers.</source>
<translation>例如：1=森林; 2=水体; 3=森林。同名的簇会合并。相同的种子给出相同的编号。</translation>
</message>
<message>
<source>Autocorrelogram</source>
<translation>颜色自相关图</translation>
</message>
<message>
<source>Automatic</source>
<translation>自动</translation>
</message>
<message>
<source>Automatic gives fields, and bands of different units, equal variance. Unit length ignores brightness.</source>
<translation>自动方式使字段及单位不同的波段方差相等。单位长度方式忽略亮度。</translation>
</message>
<message>
<source>Average each pixel with its like neighbours. Edges stay.</source>
<translation>将每个像元与相似的邻域像元平均。边缘保持不变。</translation>
</message>
<message>
<source>Average precision</source>
<translation>平均精确率</translation>
</message>
<message>
<source>Background suppression factor</source>
<translation>背景抑制因子</translation>
</message>
<message>
<source>Band</source>
<translation>波段</translation>
</message>
<message>
<source>Bands</source>
<translation>波段</translation>
</message>
<message>
<source>Bandwidth</source>
<translation>带宽</translation>
</message>
<message>
<source>Best count: {best}. Runners-up: {others}.</source>
<translation>最佳簇数：{best}。其次：{others}。</translation>
</message>
<message>
<source>Best {count}</source>
<translation>最佳 {count} 个</translation>
</message>
<message>
<source>Blur (pixels)</source>
<translation>模糊（像元）</translation>
</message>
<message>
<source>Brief</source>
<translation>简报</translation>
</message>
<message>
<source>Bright</source>
<translation>亮</translation>
</message>
<message>
<source>Bright or dark</source>
<translation>亮或暗</translation>
</message>
<message>
<source>Brighten</source>
<translation>提亮</translation>
</message>
<message>
<source>By default a file or band named QA_PIXEL or SCL is read as such; otherwise all but 0 is excluded.</source>
<translation>默认按名称识别 QA_PIXEL 或 SCL 文件或波段；否则排除所有非 0 值。</translation>
</message>
<message>
<source>By the mask's name</source>
<translation>按掩膜名称</translation>
</message>
<message>
<source>By the numbers before merging, as in: 1=Forest; 2=Water</source>
<translation>使用合并前的编号，例如：1=森林; 2=水体</translation>
</message>
<message>
<source>Calm noise</source>
<translation>抑制噪声</translation>
</message>
<message>
<source>Cancelled. No output was changed.</source>
<translation>已取消。未更改任何输出。</translation>
</message>
<message>
<source>Cannot get the network: {cause}. On another computer, download {url} and give that file.</source>
<translation>无法获取网络模型：{cause}。请在另一台电脑上下载 {url} 并提供该文件。</translation>
</message>
<message>
<source>Cannot reach the Dask scheduler: {cause}</source>
<translation>无法连接 Dask 调度器：{cause}</translation>
</message>
<message>
<source>Cannot read {path}: {cause}</source>
<translation>无法读取 {path}：{cause}</translation>
</message>
<message>
<source>Cannot understand {entry}. Write it like this: {example}</source>
<translation>无法理解 {entry}。请这样书写：{example}</translation>
</message>
<message>
<source>Cannot write {path}: {cause}</source>
<translation>无法写入 {path}：{cause}</translation>
</message>
<message>
<source>Centres</source>
<translation>聚类中心</translation>
</message>
<message>
<source>Choose the class field among: {names}.</source>
<translation>请从以下字段中选择类别字段：{names}。</translation>
</message>
<message>
<source>Choose this after a review: gives the confirmed detections as waypoints, and a brief for the commander.
Waypoints are named by id. One that is only the drone's position says so in its name.</source>
<translation>审查之后选择此工具：将已确认的目标输出为航点，并为指挥员生成简报。
航点以 id 命名。仅为无人机位置的航点会在名称中注明。</translation>
</message>
<message>
<source>Choose this as the usual baseline to compare with.
The score is the squared Mahalanobis distance from the mean of the scene, or of a window.</source>
<translation>用作常用的对比基线。
得分是到整幅影像或窗口均值的马氏距离平方。</translation>
</message>
<message>
<source>Choose this as the usual baseline: soft clusters in which all features count alike.</source>
<translation>用作常用基线：所有特征同等重要的软聚类。</translation>
</message>
<message>
<source>Choose this first for a Landsat or Sentinel-2 download, which has one file for each band.
It joins all bands on the finest grid in a small VRT file that every tool reads. To leave out clouds, give that file as the exclusion mask too.</source>
<translation>下载的 Landsat 或 Sentinel-2 产品每个波段一个文件，请先使用本工具。
它把所有波段按最细网格合成一个各工具都能读取的小型 VRT 文件。若要排除云，请同时将该文件用作排除掩膜。</translation>
</message>
<message>
<source>Choose this for IKDE with a given bandwidth on many bands, if you have an NVIDIA GPU and CuPy.
Without one, or where a histogram gives the answer at once, the same result comes from the processor.</source>
<translation>若有 NVIDIA GPU 和 CuPy，可用于多波段、给定带宽的 IKDE。
没有 GPU 或直方图可直接求解时，由处理器得出相同结果。</translation>
</message>
<message>
<source>Choose this for hyperspectral or wide data, to get classes and the few features that suffice for them.</source>
<translation>用于高光谱或高维数据，得到类别以及足以区分它们的少数特征。</translation>
</message>
<message>
<source>Choose this for quick classes, and to learn which features define each of them.</source>
<translation>用于快速分类，并了解哪些特征决定各个类别。</translation>
</message>
<message>
<source>Choose this for targets of up to 20 pixels against sky, cloud or sea in an infrared frame.
Each pixel's background is predicted from its most alike neighbours; what is left holds the targets. The default takes them from guard rings and divides by the local clutter. That is our variant of Kk-NN.</source>
<translation>红外图像中天空、云或海面背景下不超过 20 像元的目标请选择此工具。
每个像元的背景由与其最相似的邻域预测；剩余部分即含目标。默认从保护环中取邻域，并除以局部杂波。这是我们的 Kk-NN 变体。</translation>
</message>
<message>
<source>Choose this once a detection is confirmed: the unreviewed ones that look like it come next.
Reviewed detections keep their ranks. Rejections alone change nothing.</source>
<translation>确认一个目标后选择此工具：与其相似的未审查目标会排在前面。
已审查的目标保持原排名。仅有排除不会改变任何顺序。</translation>
</message>
<message>
<source>Choose this once, before a search: with a small pretrained network, people are listed sooner.
It downloads 47 MB from huggingface.co and checks them. No other tool uses the internet.</source>
<translation>搜索之前运行一次此工具：借助小型预训练网络，人员会更早列出。
它从 huggingface.co 下载 47 MB 并进行校验。其他工具都不使用互联网。</translation>
</message>
<message>
<source>Choose this over KDE when noise or wide rare areas, such as a shore, raise false alarms.
The blurred image is scored by KDE in windows around SIFT keypoints. Other pixels get the lowest score.</source>
<translation>当噪声或海岸等大片稀有区域引起虚警时，用它代替 KDE。
在 SIFT 关键点周围的窗口内用 KDE 为模糊影像评分。其他像元取最低分。</translation>
</message>
<message>
<source>Choose this to bring the marks that review pages exported into the detections layer, which is changed.
Where reviewers disagree, confirmed wins and all notes are kept.</source>
<translation>选择此工具可将审查页面导出的标记并入目标图层，该图层会被修改。
审查者意见不一致时以确认为准，并保留所有备注。</translation>
</message>
<message>
<source>Choose this to find the clips whose motion and colours are most like an example's.
A clip is a video file or a subfolder of frames. A moving camera dominates the motion.</source>
<translation>用于查找运动和颜色与样例最相似的片段。
片段是视频文件或存放帧的子文件夹。相机移动会主导运动特征。</translation>
</message>
<message>
<source>Choose this to find the features most like a few that you pick, by text and number fields together.
Under MSM two features are similar if a random pair from the input would seldom agree as well. A missing value skips its field for that pair.</source>
<translation>用于结合文本和数值字段，查找与所选要素最相似的要素。
在 MSM 中，若输入中的随机一对很少能如此一致，则两要素相似。缺失值使该字段在这一对中被跳过。</translation>
</message>
<message>
<source>Choose this to find the few features that suffice for fuzzy c-means.</source>
<translation>用于找出足以进行模糊 C 均值聚类的少数特征。</translation>
</message>
<message>
<source>Choose this to find the rows that are unlike all others, by text and number fields together.
The score is a row's distance to its nearest rows, over that of the median row. The field 'odd_fields' names what makes it odd. A missing value skips its field.</source>
<translation>选择此工具可综合文本和数值字段，找出与其他所有行都不同的行。
得分为某行到最近各行的距离除以中位行的距离。字段 'odd_fields' 指出其异常之处。缺失值会跳过相应字段。</translation>
</message>
<message>
<source>Choose this to find what appeared or vanished between two images of one place.
They may differ in grid, bands and light, and need not fit exactly. Unchanged ground scores near 1.</source>
<translation>选择此工具可找出同一地点两幅影像之间出现或消失的事物。
两者的网格、波段和光照可以不同，也无需精确配准。未变化的地面得分接近 1。</translation>
</message>
<message>
<source>Choose this to get IKDE's result on all cores. It is the IKDE tool under its published name.</source>
<translation>用全部核心得到 IKDE 的结果。它就是 IKDE 工具，采用其发表时的名称。</translation>
</message>
<message>
<source>Choose this to get IKDE's result while the other cores stay free.</source>
<translation>得到 IKDE 的结果，同时不占用其他核心。</translation>
</message>
<message>
<source>Choose this to give other data the classes of an earlier run.
They must have the same bands or fields, in the same units.</source>
<translation>用于把先前运行得到的类别赋予其他数据。
数据须具有相同的波段或字段以及相同的单位。</translation>
</message>
<message>
<source>Choose this to learn whether there are clusters at all, and how many. If there are none, the count is 1.</source>
<translation>用于判断是否存在聚类以及数目。若不存在，数目为 1。</translation>
</message>
<message>
<source>Choose this to list, for every feature, the others that are most like it.
All pairs are compared, so time grows with the square of the rows.</source>
<translation>用于为每个要素列出与其最相似的其他要素。
需比较所有配对，因此耗时随行数的平方增长。</translation>
</message>
<message>
<source>Choose this to measure how well a score raster finds known targets.
AUC and average precision count pixels. The detection rate counts objects: a target is found by a detection within 3 pixels of it. GSNR and BSF compare the original image with the residual.</source>
<translation>用于衡量得分栅格发现已知目标的效果。
AUC 和平均精确率按像元计算。检测率按对象计算：3 个像元内有检测点即视为发现目标。GSNR 和 BSF 比较原始影像与残差。</translation>
</message>
<message>
<source>Choose this to report a map's accuracy and areas, or to compare labellings from any tool.
Known classes give a confusion matrix, overall accuracy, kappa and each class's figures. The other indices use a sample of the raw values; without memberships, those of fuzzy c-means stand in.</source>
<translation>选择此工具可报告地图的精度和面积，或比较任何工具给出的标注。
已知类别可给出混淆矩阵、总体精度、kappa 和各类别指标。其他指标使用原始值的样本；没有隶属度时以模糊 c 均值的隶属度代替。</translation>
</message>
<message>
<source>Choose this to see where the classes are uncertain: each membership is an interval.</source>
<translation>用于查看类别不确定之处：每个隶属度都是一个区间。</translation>
</message>
<message>
<source>Choose this to turn any score raster into ranked points or outlines.
Peaks that no deep valley parts are one object. An outline lies at half of its peak's height.</source>
<translation>用于把任何得分栅格转为排序的点或轮廓。
未被深谷隔开的峰属于同一对象。轮廓位于峰高的一半处。</translation>
</message>
<message>
<source>Choose this to turn the clusters of a saved model into named classes.
Then apply the new model to get the map.</source>
<translation>用于把已保存模型的聚类变为有名称的类别。
然后应用新模型即可得到地图。</translation>
</message>
<message>
<source>Choose this when the target's colour or spectrum is rare in the scene, whatever surrounds it.
The score is -ln of the kernel density of all valid pixels at the pixel's value.</source>
<translation>当目标的颜色或光谱在影像中罕见（与周围无关）时使用。
得分是所有有效像元在该像元值处的核密度的 -ln。</translation>
</message>
<message>
<source>Choose this when you have one example and want others of its colours or texture.
A window slides over an image, or over each image in a folder. Of an example layer the selected features are used; without a selection, the confirmed detections, or else all features.</source>
<translation>当已有一个样例并想找到颜色或纹理相同的对象时使用。
窗口在一幅影像或文件夹中的每幅影像上滑动。样例图层使用选中的要素；没有选择时使用已确认的检测，否则使用全部要素。</translation>
</message>
<message>
<source>Choose this when you have the target's spectrum, or can point at some of it in the image.
A perfect match scores 1. Reflectance may run to 1, 100 or 10,000 in the spectrum and in the image.</source>
<translation>已有目标光谱或能在影像中指出目标时，请选择此工具。
完全匹配的得分为 1。光谱和影像中的反射率上限可以是 1、100 或 10,000。</translation>
</message>
<message>
<source>City-block</source>
<translation>城市街区</translation>
</message>
<message>
<source>Class</source>
<translation>类别</translation>
</message>
<message>
<source>Class field</source>
<translation>类别字段</translation>
</message>
<message>
<source>Clips that cannot be read come last, with the cause.</source>
<translation>无法读取的片段排在最后，并注明原因。</translation>
</message>
<message>
<source>Clouds and shadows of HLS Fmask</source>
<translation>HLS Fmask 的云和云影</translation>
</message>
<message>
<source>Clouds and shadows of Landsat QA_PIXEL</source>
<translation>Landsat QA_PIXEL 的云和云影</translation>
</message>
<message>
<source>Clouds and shadows of Sentinel-2 SCL</source>
<translation>Sentinel-2 SCL 的云和云影</translation>
</message>
<message>
<source>Cluster</source>
<translation>聚类</translation>
</message>
<message>
<source>Cluster model</source>
<translation>聚类模型</translation>
</message>
<message>
<source>Cluster rasters</source>
<translation>栅格聚类</translation>
</message>
<message>
<source>Cluster tables</source>
<translation>表格聚类</translation>
</message>
<message>
<source>Cluster validity</source>
<translation>聚类有效性</translation>
</message>
<message>
<source>Clustering needs at least two rows with numbers.</source>
<translation>聚类至少需要两行含数值的数据。</translation>
</message>
<message>
<source>Clusters</source>
<translation>聚类</translation>
</message>
<message>
<source>Clusters of {name}</source>
<translation>{name} 的聚类</translation>
</message>
<message>
<source>Colour histogram</source>
<translation>颜色直方图</translation>
</message>
<message>
<source>Colours to favour</source>
<translation>优先的颜色</translation>
</message>
<message>
<source>Compared with their background.</source>
<translation>相对于其背景。</translation>
</message>
<message>
<source>Comparing the pictures...</source>
<translation>正在比较图片...</translation>
</message>
<message>
<source>Comparing {rows:,} rows with {references:,} would take too long. Use fewer.</source>
<translation>将 {rows:,} 行与 {references:,} 行比较耗时过长。请减少数量。</translation>
</message>
<message>
<source>Computed on the GPU: {card}.</source>
<translation>已在 GPU 上计算：{card}。</translation>
</message>
<message>
<source>Computed on the processor. Threads: {count}.</source>
<translation>已在处理器上计算。线程数：{count}。</translation>
</message>
<message>
<source>Confirm</source>
<translation>确认</translation>
</message>
<message>
<source>Confirmed</source>
<translation>已确认</translation>
</message>
<message>
<source>Confirmed: {count}</source>
<translation>已确认：{count}</translation>
</message>
<message>
<source>Confusion matrix</source>
<translation>混淆矩阵</translation>
</message>
<message>
<source>Copied</source>
<translation>已复制</translation>
</message>
<message>
<source>Correlogram</source>
<translation>颜色相关图</translation>
</message>
<message>
<source>Correlograms also see how colours are arranged.</source>
<translation>相关图还考虑颜色的排列方式。</translation>
</message>
<message>
<source>Correlograms have their own, unless this is MSM. MSM gives a score from 0 up.</source>
<translation>除非选择 MSM，相关图使用自己的距离。MSM 给出从 0 起的得分。</translation>
</message>
<message>
<source>Cosine</source>
<translation>余弦</translation>
</message>
<message>
<source>Dark</source>
<translation>暗</translation>
</message>
<message>
<source>Dask scheduler</source>
<translation>Dask 调度器</translation>
</message>
<message>
<source>Davies-Bouldin index (lower is better)</source>
<translation>Davies-Bouldin 指数（越低越好）</translation>
</message>
<message>
<source>Degrees</source>
<translation>经纬度</translation>
</message>
<message>
<source>Descriptor</source>
<translation>描述符</translation>
</message>
<message>
<source>Detections</source>
<translation>检测结果</translation>
</message>
<message>
<source>Detections are ready.</source>
<translation>目标已就绪。</translation>
</message>
<message>
<source>Detections that changed</source>
<translation>已更改的目标数</translation>
</message>
<message>
<source>Distance</source>
<translation>距离</translation>
</message>
<message>
<source>Dunn index (higher is better)</source>
<translation>Dunn 指数（越高越好）</translation>
</message>
<message>
<source>Each cluster's mean of each feature, in the input's units.</source>
<translation>每个聚类各特征的均值，单位与输入相同。</translation>
</message>
<message>
<source>Each cluster's size, centre and weights, and the validity.</source>
<translation>每个聚类的大小、中心、权重及有效性。</translation>
</message>
<message>
<source>Each image's best window is ranked.</source>
<translation>对每幅影像的最佳窗口排序。</translation>
</message>
<message>
<source>Each is a set of centres.</source>
<translation>每个粒子是一组中心。</translation>
</message>
<message>
<source>Each pixel's score, and each object's rank, is compared with the known targets. {share:.0%} of the {count} targets come with at most {alarms} false alarms, and the area under the ROC curve is {auc:.3f}.</source>
<translation>将每个像元的得分和每个对象的排名与已知目标比较。{count} 个目标中有 {share:.0%} 在虚警不超过 {alarms} 个时被找到，ROC 曲线下面积为 {auc:.3f}。</translation>
</message>
<message>
<source>Each unnamed cluster counts as the class that it meets most, which flatters the map.</source>
<translation>每个未命名的簇按与其重合最多的类别计，这会使地图显得更好。</translation>
</message>
<message>
<source>Earlier image</source>
<translation>较早的影像</translation>
</message>
<message>
<source>Elevation model</source>
<translation>高程模型</translation>
</message>
<message>
<source>Empty cells are unknown.</source>
<translation>空单元格表示未知。</translation>
</message>
<message>
<source>Empty takes all bands but alpha, quality layers and bad bands.</source>
<translation>留空则使用除 Alpha、质量层和坏波段外的所有波段。</translation>
</message>
<message>
<source>Empty takes all fields that hold numbers, but identifiers and labels.</source>
<translation>留空则使用所有数值字段，标识符和标签除外。</translation>
</message>
<message>
<source>Epanechnikov</source>
<translation>Epanechnikov</translation>
</message>
<message>
<source>Equal variance</source>
<translation>等方差</translation>
</message>
<message>
<source>Estimate the density from this many pixels where the exact sum would be slow. 0 takes all.</source>
<translation>精确求和过慢时，用这么多像元估计密度。0 表示全部。</translation>
</message>
<message>
<source>Euclidean</source>
<translation>欧氏</translation>
</message>
<message>
<source>Evaluate scores</source>
<translation>评估得分</translation>
</message>
<message>
<source>Evaluation of {name}</source>
<translation>{name} 的评估</translation>
</message>
<message>
<source>Every value but 0</source>
<translation>所有非 0 值</translation>
</message>
<message>
<source>Example</source>
<translation>样例</translation>
</message>
<message>
<source>Examples</source>
<translation>样本</translation>
</message>
<message>
<source>Examples of classes</source>
<translation>类别样本</translation>
</message>
<message>
<source>Excluded values</source>
<translation>排除的值</translation>
</message>
<message>
<source>Exclusion mask</source>
<translation>排除掩膜</translation>
</message>
<message>
<source>Expected width of a target. 0 is automatic.</source>
<translation>目标的预期宽度。0 表示自动。</translation>
</message>
<message>
<source>Exponential</source>
<translation>指数</translation>
</message>
<message>
<source>Export marks</source>
<translation>导出标记</translation>
</message>
<message>
<source>Extract detections</source>
<translation>提取检测结果</translation>
</message>
<message>
<source>False alarms</source>
<translation>虚警数</translation>
</message>
<message>
<source>False positive rate</source>
<translation>假阳性率</translation>
</message>
<message>
<source>Favoured where the ground resolution is known.</source>
<translation>已知地面分辨率时优先考虑该大小。</translation>
</message>
<message>
<source>Feature ids, joined by lines if the input has geometry.</source>
<translation>要素 ID；若输入有几何图形则以线连接。</translation>
</message>
<message>
<source>Feature-reducing c-means (FRFCM)</source>
<translation>特征约简 C 均值 (FRFCM)</translation>
</message>
<message>
<source>Feature-reducing co-clustering (FRFCoC)</source>
<translation>特征约简协同聚类 (FRFCoC)</translation>
</message>
<message>
<source>Features to keep</source>
<translation>保留的特征数</translation>
</message>
<message>
<source>Field weights</source>
<translation>字段权重</translation>
</message>
<message>
<source>Field {name} has numbers beyond {most:g}. Change its unit.</source>
<translation>字段 {name} 的数值超过 {most:g}。请更改其单位。</translation>
</message>
<message>
<source>Field {name} should hold dates, but has {cell}. Write all as 2020-12-31, or choose the fields.</source>
<translation>字段 {name} 应为日期，但含有 {cell}。请全部写成 2020-12-31，或自行选择字段。</translation>
</message>
<message>
<source>Field {name} should hold numbers, but has {cell}. Correct it, or choose the fields.</source>
<translation>字段 {name} 应为数值，但含有 {cell}。请更正，或自行选择字段。</translation>
</message>
<message>
<source>Fields</source>
<translation>字段</translation>
</message>
<message>
<source>Fields left out, unless you choose them: {names}</source>
<translation>未选择时不使用的字段：{names}</translation>
</message>
<message>
<source>Fields used: {names}</source>
<translation>使用的字段：{names}</translation>
</message>
<message>
<source>Files and folders that were not searched</source>
<translation>未搜索的文件和文件夹</translation>
</message>
<message>
<source>Find a known material</source>
<translation>查找已知材料</translation>
</message>
<message>
<source>Find anomalies</source>
<translation>查找异常</translation>
</message>
<message>
<source>Find changes</source>
<translation>查找变化</translation>
</message>
<message>
<source>Find more like this</source>
<translation>查找更多相似对象</translation>
</message>
<message>
<source>Find odd rows</source>
<translation>查找异常行</translation>
</message>
<message>
<source>Find the frames</source>
<translation>查找原始帧</translation>
</message>
<message>
<source>Finding odd rows needs at least {count} rows.</source>
<translation>查找异常行至少需要 {count} 行。</translation>
</message>
<message>
<source>First use: compiling for this processor. This takes some seconds, once.</source>
<translation>首次使用：正在为此处理器编译。仅需一次，耗时数秒。</translation>
</message>
<message>
<source>Fitness</source>
<translation>适应度</translation>
</message>
<message>
<source>Fitted in {ITERATIONS} iterations and {SECONDS:.3f} s.</source>
<translation>拟合用了 {ITERATIONS} 次迭代、{SECONDS:.3f} 秒。</translation>
</message>
<message>
<source>Flown, by the camera's clock</source>
<translation>飞行时间（按相机时钟）</translation>
</message>
<message>
<source>Focal length (35 mm equivalent)</source>
<translation>焦距（35 毫米等效）</translation>
</message>
<message>
<source>Folder of clips</source>
<translation>片段文件夹</translation>
</message>
<message>
<source>Folder of frames</source>
<translation>航拍照片文件夹</translation>
</message>
<message>
<source>Footprints</source>
<translation>覆盖范围</translation>
</message>
<message>
<source>For GSNR and BSF. Unset, the scores stand for it.</source>
<translation>用于 GSNR 和 BSF。未设置时以得分代替。</translation>
</message>
<message>
<source>For Gower and Mean-P, as in: depth: 2; cover: 0.5</source>
<translation>用于 Gower 和 Mean-P，例如：depth: 2; cover: 0.5</translation>
</message>
<message>
<source>For Kk-NN as published, in 255ths of the image's range.</source>
<translation>用于原始发表的 Kk-NN，以影像值域的 1/255 为单位。</translation>
</message>
<message>
<source>For Kk-NN as published.</source>
<translation>用于已发表的 Kk-NN。</translation>
</message>
<message>
<source>For a computer that is offline: a copy of model.safetensors of timm/resnet18.a1_in1k.</source>
<translation>用于离线电脑：timm/resnet18.a1_in1k 的 model.safetensors 副本。</translation>
</message>
<message>
<source>For grey images and cubes. This side is favoured; the other is still searched.</source>
<translation>用于灰度影像和高光谱数据。优先这一侧；另一侧仍会搜索。</translation>
</message>
<message>
<source>For labelling other data in the same way.</source>
<translation>用于以相同方式标记其他数据。</translation>
</message>
<message>
<source>For ordinal text, as in: risk: low &lt; medium &lt; high; size: S &lt; M &lt; L</source>
<translation>用于有序文本，例如：risk: low &lt; medium &lt; high; size: S &lt; M &lt; L</translation>
</message>
<message>
<source>For reviewing the detections without QGIS, offline. Its marks can be imported.</source>
<translation>用于在没有 QGIS 的情况下离线审查目标。其标记可以导入。</translation>
</message>
<message>
<source>For the map of coverage.</source>
<translation>用于覆盖范围地图。</translation>
</message>
<message>
<source>For the scaled sample. 0 takes it from the scatter.</source>
<translation>针对缩放后的样本。0 表示由离散度确定。</translation>
</message>
<message>
<source>Frames searched</source>
<translation>已搜索的照片数</translation>
</message>
<message>
<source>Fuzzifier</source>
<translation>模糊指数</translation>
</message>
<message>
<source>Fuzzy c-means (FCM)</source>
<translation>模糊 C 均值 (FCM)</translation>
</message>
<message>
<source>Fuzzy co-clustering (FCoC)</source>
<translation>模糊协同聚类 (FCoC)</translation>
</message>
<message>
<source>GDAL gives no reason.</source>
<translation>GDAL 未给出原因。</translation>
</message>
<message>
<source>GPX for a receiver, KML for Google Earth, or GeoJSON for CalTopo.</source>
<translation>GPX 用于接收机，KML 用于 Google Earth，GeoJSON 用于 CalTopo。</translation>
</message>
<message>
<source>Gain in signal-to-noise ratio</source>
<translation>信噪比增益</translation>
</message>
<message>
<source>Gaussian</source>
<translation>高斯</translation>
</message>
<message>
<source>Geometry</source>
<translation>几何类型</translation>
</message>
<message>
<source>Give 1 to {most} examples that lie on the image.</source>
<translation>请提供 1 到 {most} 个位于影像上的样例。</translation>
</message>
<message>
<source>Give either a spectrum or examples.</source>
<translation>请提供光谱或样本，二者取其一。</translation>
</message>
<message>
<source>Give either an image or a folder.</source>
<translation>请提供一幅影像或一个文件夹，二者择一。</translation>
</message>
<message>
<source>Give the order of all levels of {name}, as in: {name}: {levels}</source>
<translation>请给出 {name} 所有等级的顺序，例如：{name}: {levels}</translation>
</message>
<message>
<source>Gower and Mean-P are often better at finding the same class.</source>
<translation>Gower 和 Mean-P 通常更善于找到同类要素。</translation>
</message>
<message>
<source>Ground seen</source>
<translation>已观测的地面</translation>
</message>
<message>
<source>Groups of cluster numbers, as in: 1+4, 2+5+6</source>
<translation>聚类编号分组，例如：1+4, 2+5+6</translation>
</message>
<message>
<source>Guard rings</source>
<translation>保护环</translation>
</message>
<message>
<source>Hand over</source>
<translation>移交</translation>
</message>
<message>
<source>Hand over to a ground team</source>
<translation>移交给地面队伍</translation>
</message>
<message>
<source>Heading (degrees from north)</source>
<translation>航向（自北起的度数）</translation>
</message>
<message>
<source>Hectares</source>
<translation>公顷</translation>
</message>
<message>
<source>Height above take-off (metres)</source>
<translation>相对起飞点的高度（米）</translation>
</message>
<message>
<source>Higher is more anomalous.</source>
<translation>越高越异常。</translation>
</message>
<message>
<source>Holds each feature's class. Unset, the field that is named like class or label.</source>
<translation>存放每个要素的类别。未设置时使用名称类似 class 或 label 的字段。</translation>
</message>
<message>
<source>How many are allowed for the detection rate.</source>
<translation>计算检测率时允许的数量。</translation>
</message>
<message>
<source>How many to list for each feature.</source>
<translation>为每个要素列出的数量。</translation>
</message>
<message>
<source>How much each cluster shares in a pixel or row; they sum to 1.</source>
<translation>各聚类在像元或行中所占的份额，总和为 1。</translation>
</message>
<message>
<source>How much each feature defines each cluster.</source>
<translation>各特征对每个聚类的决定程度。</translation>
</message>
<message>
<source>How well each count parts the data</source>
<translation>各簇数对数据的划分效果</translation>
</message>
<message>
<source>Hypercube</source>
<translation>超立方体</translation>
</message>
<message>
<source>IKDE on all cores (GP-MC)</source>
<translation>多核 IKDE (GP-MC)</translation>
</message>
<message>
<source>IKDE on one thread (GP-KDT)</source>
<translation>单线程 IKDE (GP-KDT)</translation>
</message>
<message>
<source>IKDE on the GPU (GP-PC)</source>
<translation>GPU 上的 IKDE (GP-PC)</translation>
</message>
<message>
<source>If all three lists are empty, text is nominal, numbers and dates are numeric, and identifiers and labels are left out.</source>
<translation>三个列表均为空时，文本为名义型，数字和日期为数值型，标识符和标签不使用。</translation>
</message>
<message>
<source>If installnetwork has been run.</source>
<translation>前提是已运行 installnetwork。</translation>
</message>
<message>
<source>Image</source>
<translation>影像</translation>
</message>
<message>
<source>Image in the table of boxes</source>
<translation>框表中的影像</translation>
</message>
<message>
<source>Image quality index (higher is better)</source>
<translation>图像质量指数（越高越好）</translation>
</message>
<message>
<source>Import marks</source>
<translation>导入标记</translation>
</message>
<message>
<source>In field {name}, day and month cannot be told apart. Write dates as 2020-12-31.</source>
<translation>字段 {name} 中无法区分日和月。请将日期写成 2020-12-31 的形式。</translation>
</message>
<message>
<source>In field {name}, the comma of {cell} may mark decimals or thousands. Save the table without grouping.</source>
<translation>字段 {name} 中 {cell} 的逗号可能是小数点或千位分隔符。请保存不带千位分隔符的表格。</translation>
</message>
<message>
<source>In place of a spectrum: points or polygons on the material.</source>
<translation>代替光谱：位于该材料上的点或多边形。</translation>
</message>
<message>
<source>In the DEM's metres. Unset, that under the first frame.</source>
<translation>以 DEM 的米为单位。未设置时取第一张照片下方的高程。</translation>
</message>
<message>
<source>In the image's raw units, for the exact density. 0 is automatic.</source>
<translation>以影像原始单位给出，用于精确密度。0 表示自动。</translation>
</message>
<message>
<source>In the image's units.</source>
<translation>单位与影像相同。</translation>
</message>
<message>
<source>Indices</source>
<translation>指标</translation>
</message>
<message>
<source>Install the network for people</source>
<translation>安装人员识别网络</translation>
</message>
<message>
<source>Intersection</source>
<translation>直方图交</translation>
</message>
<message>
<source>Interval-valued co-clustering (IVFCoC)</source>
<translation>区间值协同聚类 (IVFCoC)</translation>
</message>
<message>
<source>It ends after so many.</source>
<translation>达到此次数后结束。</translation>
</message>
<message>
<source>It is a link that leads nowhere.</source>
<translation>这是一个无效的链接。</translation>
</message>
<message>
<source>It is a video. Export its frames as JPEG.</source>
<translation>这是视频。请将其帧导出为 JPEG。</translation>
</message>
<message>
<source>It is fitted on a sample of the pixels, then labels them all.</source>
<translation>先在像元样本上拟合，再标记全部像元。</translation>
</message>
<message>
<source>It pays with a given bandwidth, on floats or on more than three bands.</source>
<translation>在给定带宽且数据为浮点数或多于三个波段时有效。</translation>
</message>
<message>
<source>It stays at one pixel while the ground moves.</source>
<translation>地面移动时它停留在同一像素。</translation>
</message>
<message>
<source>Iteration ends when no membership changes by more.</source>
<translation>当所有隶属度的变化都不超过此值时结束迭代。</translation>
</message>
<message>
<source>Iterations</source>
<translation>迭代次数</translation>
</message>
<message>
<source>Its bands have their gaps in different places, and only {share:.0%} of the pixels have enough of them. Choose bands that overlap.</source>
<translation>各波段的缺失位置不同，只有 {share:.0%} 的像素有足够的波段。请选择相互重叠的波段。</translation>
</message>
<message>
<source>Its first band gives GSNR and BSF.</source>
<translation>其第一个波段用于计算 GSNR 和 BSF。</translation>
</message>
<message>
<source>Its format cannot be read. Convert it to JPEG or TIFF.</source>
<translation>无法读取此格式。请转换为 JPEG 或 TIFF。</translation>
</message>
<message>
<source>KML and GPX need places on the earth, and this image has no CRS. Use .gpkg.</source>
<translation>KML 和 GPX 需要地理位置，而此影像没有坐标系。请使用 .gpkg。</translation>
</message>
<message>
<source>Kappa</source>
<translation>Kappa 系数</translation>
</message>
<message>
<source>Kept features</source>
<translation>保留的特征</translation>
</message>
<message>
<source>Kernel</source>
<translation>核函数</translation>
</message>
<message>
<source>Kernel width</source>
<translation>核宽度</translation>
</message>
<message>
<source>Kk-NN as published</source>
<translation>原始发表的 Kk-NN</translation>
</message>
<message>
<source>Known classes</source>
<translation>已知类别</translation>
</message>
<message>
<source>Known targets</source>
<translation>已知目标</translation>
</message>
<message>
<source>Larger gives softer memberships.</source>
<translation>越大则隶属度越模糊。</translation>
</message>
<message>
<source>Largest object</source>
<translation>最大对象</translation>
</message>
<message>
<source>Least shared fields</source>
<translation>最少共有字段数</translation>
</message>
<message>
<source>Leave out the examples</source>
<translation>排除样例本身</translation>
</message>
<message>
<source>Left out, as all rows have one value: {names}</source>
<translation>因所有行的值相同而未使用：{names}</translation>
</message>
<message>
<source>Left out, as the reference lacks them: {names}</source>
<translation>因参考对象缺少而未使用：{names}</translation>
</message>
<message>
<source>Length of an object in map units, or in pixels if the image has none. 0 sets no limit.</source>
<translation>对象长度，以地图单位计；影像没有地图单位时以像元计。0 表示不限。</translation>
</message>
<message>
<source>Length {value:.1f} m</source>
<translation>长度 {value:.1f} 米</translation>
</message>
<message>
<source>Like a person {value:.0%}</source>
<translation>像人的程度 {value:.0%}</translation>
</message>
<message>
<source>Look for</source>
<translation>查找对象</translation>
</message>
<message>
<source>Lower fuzzifier</source>
<translation>模糊指数下限</translation>
</message>
<message>
<source>Lowest anomalous score. Unset, the mask takes an automatic one and weak detections are kept.</source>
<translation>视为异常的最低得分。未设置时掩膜使用自动阈值，且保留较弱的检测。</translation>
</message>
<message>
<source>MSM takes no weights. Choose Gower or Mean-P, or clear the weights.</source>
<translation>MSM 不接受权重。请选择 Gower 或 Mean-P，或清除权重。</translation>
</message>
<message>
<source>MSM: rare shared values count most</source>
<translation>MSM：共有的罕见值最重要</translation>
</message>
<message>
<source>Mapped (rows), known (columns)</source>
<translation>制图（行），已知（列）</translation>
</message>
<message>
<source>Marks</source>
<translation>标记</translation>
</message>
<message>
<source>Marks of no detection</source>
<translation>不属于任何目标的标记数</translation>
</message>
<message>
<source>Matched filter</source>
<translation>匹配滤波</translation>
</message>
<message>
<source>Matches</source>
<translation>匹配结果</translation>
</message>
<message>
<source>Max-median</source>
<translation>最大中值</translation>
</message>
<message>
<source>Mean squared error (lower is better)</source>
<translation>均方误差（越低越好）</translation>
</message>
<message>
<source>Mean, in the input's units</source>
<translation>均值（输入的单位）</translation>
</message>
<message>
<source>Measure</source>
<translation>度量</translation>
</message>
<message>
<source>Membership temperature (Tu)</source>
<translation>隶属度温度 (Tu)</translation>
</message>
<message>
<source>Memberships</source>
<translation>隶属度</translation>
</message>
<message>
<source>Merge</source>
<translation>合并</translation>
</message>
<message>
<source>Merge and name clusters</source>
<translation>合并并命名聚类</translation>
</message>
<message>
<source>Method</source>
<translation>方法</translation>
</message>
<message>
<source>More like the confirmed</source>
<translation>更多类似已确认的</translation>
</message>
<message>
<source>Most clusters</source>
<translation>最大聚类数</translation>
</message>
<message>
<source>Most detections</source>
<translation>最大检测数</translation>
</message>
<message>
<source>Most iterations</source>
<translation>最大迭代次数</translation>
</message>
<message>
<source>Most similar neighbours (MSM)</source>
<translation>最相似的近邻 (MSM)</translation>
</message>
<message>
<source>Name</source>
<translation>名称</translation>
</message>
<message>
<source>Name in the library</source>
<translation>波谱库中的名称</translation>
</message>
<message>
<source>Names</source>
<translation>名称</translation>
</message>
<message>
<source>Needs an NVIDIA card and CuPy.</source>
<translation>需要 NVIDIA 显卡和 CuPy。</translation>
</message>
<message>
<source>Neighbours</source>
<translation>近邻数</translation>
</message>
<message>
<source>Network file</source>
<translation>网络文件</translation>
</message>
<message>
<source>Next</source>
<translation>下一个</translation>
</message>
<message>
<source>No GPU with CuPy was found. The same result is computed on the processor.</source>
<translation>未找到可用 CuPy 的 GPU。将在处理器上计算相同结果。</translation>
</message>
<message>
<source>No detection is confirmed, so the order stays.</source>
<translation>没有已确认的目标，因此顺序不变。</translation>
</message>
<message>
<source>No detection is confirmed, so there are no waypoints.</source>
<translation>没有已确认的目标，因此没有航点。</translation>
</message>
<message>
<source>No detection to show.</source>
<translation>没有可显示的目标。</translation>
</message>
<message>
<source>No example lies in these clusters, which keep their numbers: {names}</source>
<translation>以下簇中没有样本，保留其编号：{names}</translation>
</message>
<message>
<source>No example lies on a valid pixel of the image.</source>
<translation>没有样本位于影像的有效像元上。</translation>
</message>
<message>
<source>No field can be compared. QGIS reads these fields: {names}.</source>
<translation>没有可比较的字段。QGIS 读到的字段：{names}。</translation>
</message>
<message>
<source>No field holds numbers. QGIS reads these fields: {names}.</source>
<translation>没有含数值的字段。QGIS 读到的字段：{names}。</translation>
</message>
<message>
<source>No field tells the rows apart.</source>
<translation>没有能区分各行的字段。</translation>
</message>
<message>
<source>No frame could be searched. {name}: {cause}</source>
<translation>没有可搜索的照片。{name}：{cause}</translation>
</message>
<message>
<source>No image in the folder could be searched.</source>
<translation>文件夹中没有可搜索的影像。</translation>
</message>
<message>
<source>No pixel is valid: all are nodata, masked, excluded or outside the area.</source>
<translation>没有有效像元：全部为无数据、被掩膜、被排除或在区域之外。</translation>
</message>
<message>
<source>Nominal fields</source>
<translation>名义型字段</translation>
</message>
<message>
<source>None</source>
<translation>无</translation>
</message>
<message>
<source>None of the marks belongs to these detections. They come from another search.</source>
<translation>这些标记都不属于这些目标。它们来自另一次搜索。</translation>
</message>
<message>
<source>Not placed: its position is not known.</source>
<translation>未定位：位置未知。</translation>
</message>
<message>
<source>Not seen</source>
<translation>未观测</translation>
</message>
<message>
<source>Not seen, between the frames</source>
<translation>各帧之间未观测</translation>
</message>
<message>
<source>Not seen, of the area</source>
<translation>区域内未观测</translation>
</message>
<message>
<source>Note</source>
<translation>备注</translation>
</message>
<message>
<source>Number of clusters</source>
<translation>聚类数</translation>
</message>
<message>
<source>Number of clusters (SACT)</source>
<translation>聚类数 (SACT)</translation>
</message>
<message>
<source>Number of detections</source>
<translation>检测数量</translation>
</message>
<message>
<source>Number of waypoints</source>
<translation>航点数</translation>
</message>
<message>
<source>Numbered from 1 by size; 0 is nodata.</source>
<translation>按大小从 1 编号；0 为无数据。</translation>
</message>
<message>
<source>Numbers stored as text count as numbers. A row with missing values joins the cluster nearest in the fields that it has; a row with none gets no cluster.</source>
<translation>以文本存储的数字按数值处理。有缺失值的行按其现有字段归入最近的聚类；全部缺失的行没有聚类。</translation>
</message>
<message>
<source>Numeric fields</source>
<translation>数值型字段</translation>
</message>
<message>
<source>Objective (HFCoC)</source>
<translation>目标函数 (HFCoC)</translation>
</message>
<message>
<source>Odd side of the published methods' window. 0 takes 5, spread out for a larger target.</source>
<translation>已发表方法的窗口边长（奇数）。0 表示 5，目标较大时会扩展。</translation>
</message>
<message>
<source>Of any detector or flight, with their marks.</source>
<translation>来自任何检测器或航飞，含其标记。</translation>
</message>
<message>
<source>Of the Gaussian. Unset, it is 1, or 0 for 20 bands or more.</source>
<translation>高斯的标准差。未设置时为 1，20 个及以上波段时为 0。</translation>
</message>
<message>
<source>One band or field for each cluster.</source>
<translation>每个聚类对应一个波段或字段。</translation>
</message>
<message>
<source>One cell for each window. Not written for a folder.</source>
<translation>每个窗口对应一个像元。搜索文件夹时不输出。</translation>
</message>
<message>
<source>One for each object.</source>
<translation>每个对象一个。</translation>
</message>
<message>
<source>One or more files that pages exported, such as marks.csv.</source>
<translation>页面导出的一个或多个文件，如 marks.csv。</translation>
</message>
<message>
<source>One ranked point for each object.</source>
<translation>每个对象一个带排名的点。</translation>
</message>
<message>
<source>Only what lies in these polygons is used. Any CRS.</source>
<translation>仅使用这些多边形内的部分。任意坐标系。</translation>
</message>
<message>
<source>Only {found} of {count} clusters are distinct; the others fell together with them.</source>
<translation>{count} 个聚类中只有 {found} 个互不相同，其余已与它们重合。</translation>
</message>
<message>
<source>Open a satellite product</source>
<translation>打开卫星产品</translation>
</message>
<message>
<source>Or a folder of images</source>
<translation>或影像文件夹</translation>
</message>
<message>
<source>Order of levels</source>
<translation>等级顺序</translation>
</message>
<message>
<source>Ordinal fields</source>
<translation>有序型字段</translation>
</message>
<message>
<source>Original image</source>
<translation>原始影像</translation>
</message>
<message>
<source>Other detectors</source>
<translation>其他检测器</translation>
</message>
<message>
<source>Other sighting</source>
<translation>其他视角</translation>
</message>
<message>
<source>Otherwise a cluster stands for the class of its name, or else for the one that it meets most.</source>
<translation>否则，簇代表同名的类别，或与其重合最多的类别。</translation>
</message>
<message>
<source>Outlines</source>
<translation>轮廓</translation>
</message>
<message>
<source>Overall accuracy</source>
<translation>总体精度</translation>
</message>
<message>
<source>Overall accuracy is {overall:.1%} and kappa {kappa:.3f}, over {count:,} pixels or rows of known class.</source>
<translation>在 {count:,} 个已知类别的像元或行上，总体精度为 {overall:.1%}，kappa 为 {kappa:.3f}。</translation>
</message>
<message>
<source>Pairs with fewer values in common get no similarity.</source>
<translation>共有值少于此数的配对不计算相似度。</translation>
</message>
<message>
<source>Particles</source>
<translation>粒子数</translation>
</message>
<message>
<source>Partition coefficient (MHFCoC)</source>
<translation>划分系数 (MHFCoC)</translation>
</message>
<message>
<source>Partition coefficient (higher is better)</source>
<translation>划分系数（越高越好）</translation>
</message>
<message>
<source>Partition entropy (lower is better)</source>
<translation>划分熵（越低越好）</translation>
</message>
<message>
<source>People first</source>
<translation>人员优先</translation>
</message>
<message>
<source>People would be listed sooner with the pretrained network. Run installnetwork once.</source>
<translation>使用预训练网络可更早列出人员。请运行一次 installnetwork。</translation>
</message>
<message>
<source>Pitch (-90 is straight down)</source>
<translation>俯仰角（-90 为垂直向下）</translation>
</message>
<message>
<source>Pixels</source>
<translation>像元数</translation>
</message>
<message>
<source>Pixels to leave out, such as clouds. Any grid.</source>
<translation>要排除的像元，如云。任意网格。</translation>
</message>
<message>
<source>Points</source>
<translation>点</translation>
</message>
<message>
<source>Points or polygons with a class, or a raster in which 0 and nodata are unknown.</source>
<translation>带类别的点或多边形，或以 0 和无数据表示未知的栅格。</translation>
</message>
<message>
<source>Points or polygons with a class. Each cluster takes the name of the class that it meets most.</source>
<translation>带类别的点或多边形。每个簇取与其重合最多的类别的名称。</translation>
</message>
<message>
<source>Points, lines or polygons, or a raster that is not 0 on targets, in any CRS. Or a table of boxes in pixels: xmin, ymin, xmax, ymax, and an image's name if it lists several.</source>
<translation>任意坐标系的点、线、多边形，或在目标处不为 0 的栅格。也可以是以像元计的框表：xmin、ymin、xmax、ymax，含多幅影像时还需影像名称。</translation>
</message>
<message>
<source>Polygons, detections or a small image.</source>
<translation>多边形、检测结果或一幅小影像。</translation>
</message>
<message>
<source>Precision</source>
<translation>精确率</translation>
</message>
<message>
<source>Precision and recall, by pixels</source>
<translation>精确率与召回率（按像元）</translation>
</message>
<message>
<source>Predicted background</source>
<translation>预测背景</translation>
</message>
<message>
<source>Prepare and evaluate</source>
<translation>准备与评估</translation>
</message>
<message>
<source>Previous</source>
<translation>上一个</translation>
</message>
<message>
<source>Print confirmed</source>
<translation>打印已确认的</translation>
</message>
<message>
<source>Producer's accuracy</source>
<translation>生产者精度</translation>
</message>
<message>
<source>Product</source>
<translation>产品</translation>
</message>
<message>
<source>Quadratic form</source>
<translation>二次型</translation>
</message>
<message>
<source>Quartic</source>
<translation>四次</translation>
</message>
<message>
<source>ROC curve, by pixels</source>
<translation>ROC 曲线（按像元）</translation>
</message>
<message>
<source>Random seed</source>
<translation>随机种子</translation>
</message>
<message>
<source>Rank features by similarity (MSM)</source>
<translation>按相似度为要素排序 (MSM)</translation>
</message>
<message>
<source>Rank similar video clips</source>
<translation>为相似视频片段排序</translation>
</message>
<message>
<source>Rank {value}</source>
<translation>排名 {value}</translation>
</message>
<message>
<source>Ranked clips</source>
<translation>已排序的片段</translation>
</message>
<message>
<source>Ranked features</source>
<translation>已排序的要素</translation>
</message>
<message>
<source>Ranked objects with their size and shape.</source>
<translation>带排名的对象及其大小和形状。</translation>
</message>
<message>
<source>Rare values (KDE)</source>
<translation>罕见值 (KDE)</translation>
</message>
<message>
<source>Rare values near keypoints (IKDE)</source>
<translation>关键点附近的罕见值 (IKDE)</translation>
</message>
<message>
<source>Recall</source>
<translation>召回率</translation>
</message>
<message>
<source>Reed-Xiaoli detector (RX)</source>
<translation>Reed-Xiaoli 检测器 (RX)</translation>
</message>
<message>
<source>Reference features</source>
<translation>参考要素</translation>
</message>
<message>
<source>Reference sample</source>
<translation>参考样本</translation>
</message>
<message>
<source>Refers to the product's files, so keep them.</source>
<translation>它引用产品的文件，请保留这些文件。</translation>
</message>
<message>
<source>Reject</source>
<translation>排除</translation>
</message>
<message>
<source>Rejected</source>
<translation>已排除</translation>
</message>
<message>
<source>Replace the brief beside the waypoints?</source>
<translation>是否替换航点旁的简报？</translation>
</message>
<message>
<source>Replaces what the tags of every frame say.</source>
<translation>替代每张照片标签中的值。</translation>
</message>
<message>
<source>Report</source>
<translation>报告</translation>
</message>
<message>
<source>Resemble all references</source>
<translation>与所有参考相似</translation>
</message>
<message>
<source>Residual</source>
<translation>残差</translation>
</message>
<message>
<source>Review and hand over</source>
<translation>审查与移交</translation>
</message>
<message>
<source>Review detections</source>
<translation>审查目标</translation>
</message>
<message>
<source>Review page</source>
<translation>审查页面</translation>
</message>
<message>
<source>Reviewed</source>
<translation>已审查</translation>
</message>
<message>
<source>Rows</source>
<translation>行数</translation>
</message>
<message>
<source>Save the detections, so that your marks are kept</source>
<translation>保存目标，以保留您的标记</translation>
</message>
<message>
<source>Save the waypoints; the brief goes beside them</source>
<translation>保存航点；简报保存在其旁边</translation>
</message>
<message>
<source>Scaling</source>
<translation>缩放</translation>
</message>
<message>
<source>Scores</source>
<translation>得分</translation>
</message>
<message>
<source>Search</source>
<translation>搜索</translation>
</message>
<message>
<source>Search a flight</source>
<translation>搜索整个航次</translation>
</message>
<message>
<source>Search of {name}</source>
<translation>{name} 的搜索结果</translation>
</message>
<message>
<source>Seconds of fitting</source>
<translation>拟合秒数</translation>
</message>
<message>
<source>Seconds of scoring</source>
<translation>评分秒数</translation>
</message>
<message>
<source>Seen</source>
<translation>已观测</translation>
</message>
<message>
<source>Share</source>
<translation>占比</translation>
</message>
<message>
<source>Share found with at most {count} false alarms</source>
<translation>虚警不超过 {count} 个时的发现比例</translation>
</message>
<message>
<source>Share of motion</source>
<translation>运动所占比重</translation>
</message>
<message>
<source>Share of target pixels found</source>
<translation>找到的目标像元比例</translation>
</message>
<message>
<source>Share of targets found</source>
<translation>发现目标的比例</translation>
</message>
<message>
<source>Share of the cluster's weight</source>
<translation>占该簇权重的比例</translation>
</message>
<message>
<source>Show</source>
<translation>显示</translation>
</message>
<message>
<source>Shows why a feature has its rank.</source>
<translation>说明要素获得该排名的原因。</translation>
</message>
<message>
<source>Side of the square around a keypoint. 0 takes twice the target size, or else the keypoint's scale.</source>
<translation>关键点周围正方形的边长。0 表示目标大小的两倍，否则按关键点的尺度。</translation>
</message>
<message>
<source>Sightings {value}</source>
<translation>观测次数 {value}</translation>
</message>
<message>
<source>Silhouette</source>
<translation>轮廓系数</translation>
</message>
<message>
<source>Silhouette (higher is better)</source>
<translation>轮廓系数（越高越好）</translation>
</message>
<message>
<source>Similar pairs</source>
<translation>相似配对</translation>
</message>
<message>
<source>Similarity</source>
<translation>相似度</translation>
</message>
<message>
<source>Small infrared targets (Kk-NN)</source>
<translation>红外小目标 (Kk-NN)</translation>
</message>
<message>
<source>Smallest object</source>
<translation>最小对象</translation>
</message>
<message>
<source>Softness</source>
<translation>柔和度</translation>
</message>
<message>
<source>Spectral angle</source>
<translation>光谱角</translation>
</message>
<message>
<source>Spectrum</source>
<translation>光谱</translation>
</message>
<message>
<source>Square root</source>
<translation>平方根</translation>
</message>
<message>
<source>Stacked bands</source>
<translation>合成波段</translation>
</message>
<message>
<source>Start</source>
<translation>初始化</translation>
</message>
<message>
<source>Start here for land cover: a particle swarm seeks the clearest classes, and finds small ones too.</source>
<translation>土地覆盖分类从这里开始：粒子群寻找最清晰的类别，也能找到小类别。</translation>
</message>
<message>
<source>Start here with a drone's photos or videos: gives one ranked list of places to walk to, people first.
Colour and thermal frames are placed on the ground by their overlap, GPS and tags. The field 'placed' says ground, camera (only the drone's position is known) or none. A stopped search resumes where it was.</source>
<translation>有无人机照片或视频时从这里开始：给出一份应前往地点的排序列表，人员优先。
彩色帧和热成像帧根据重叠、GPS 和标签定位到地面。字段 'placed' 为 ground、camera（仅知无人机位置）或 none。中止的搜索会从中止处继续。</translation>
</message>
<message>
<source>Start here: finds what does not belong in a colour, thermal, multispectral or hyperspectral image.
A place scores high if it is unlike its surroundings and rare in the scene, at any size from 1 to about 150 pixels. Ordinary ground scores near 1, and 5 is a clear anomaly. Review the detections in rank order.</source>
<translation>从这里开始：在彩色、热红外、多光谱或高光谱影像中找出不属于该场景的事物。
与周围不同且在影像中罕见的位置得分高，大小可从 1 到约 150 像元。普通地面得分接近 1，5 即为明显异常。请按排名审核检测结果。</translation>
</message>
<message>
<source>Step (pixels)</source>
<translation>步长（像元）</translation>
</message>
<message>
<source>Subfolders are searched too. Nothing is written there.</source>
<translation>也会搜索子文件夹。不会在其中写入任何内容。</translation>
</message>
<message>
<source>Such as: red jacket, blue jeans, #1e50c8. Objects of these colours come sooner; nothing is hidden.</source>
<translation>用英文填写，例如：red jacket, blue jeans, #1e50c8。这些颜色的对象会更靠前；不会隐藏任何内容。</translation>
</message>
<message>
<source>Swarm co-clustering (MHFCoC)</source>
<translation>粒子群协同聚类 (MHFCoC)</translation>
</message>
<message>
<source>Table or layer</source>
<translation>表格或图层</translation>
</message>
<message>
<source>Take the mean score instead of the best.</source>
<translation>取平均得分而非最佳得分。</translation>
</message>
<message>
<source>Take-off elevation</source>
<translation>起飞点高程</translation>
</message>
<message>
<source>Target size (metres)</source>
<translation>目标大小（米）</translation>
</message>
<message>
<source>Target size (pixels)</source>
<translation>目标大小（像元）</translation>
</message>
<message>
<source>Targets</source>
<translation>目标</translation>
</message>
<message>
<source>Targets are</source>
<translation>目标为</translation>
</message>
<message>
<source>Targets found, by objects</source>
<translation>找到的目标（按对象）</translation>
</message>
<message>
<source>The .zip, .tar or .tar.gz, the unpacked folder, or any one file in it.</source>
<translation>.zip、.tar 或 .tar.gz 文件、解压后的文件夹或其中任一文件。</translation>
</message>
<message>
<source>The DEM has no elevation under the first frame. Give the take-off elevation, or another DEM.</source>
<translation>DEM 在第一张照片下方没有高程。请给出起飞点高程或换用其他 DEM。</translation>
</message>
<message>
<source>The GPU has too little memory. The same result is computed on the processor.</source>
<translation>GPU 内存不足。将在处理器上计算出相同的结果。</translation>
</message>
<message>
<source>The JSON file that a clustering tool saved.</source>
<translation>聚类工具保存的 JSON 文件。</translation>
</message>
<message>
<source>The address of a cluster that has this plugin's engine and sees the same folder.</source>
<translation>已安装本插件引擎且能访问同一文件夹的集群地址。</translation>
</message>
<message>
<source>The area covers nothing of what the flight saw.</source>
<translation>该区域未覆盖本航次拍到的任何内容。</translation>
</message>
<message>
<source>The band that holds the scores.</source>
<translation>存放得分的波段。</translation>
</message>
<message>
<source>The best this many are kept.</source>
<translation>保留这么多个最佳结果。</translation>
</message>
<message>
<source>The best windows, ranked.</source>
<translation>已排序的最佳窗口。</translation>
</message>
<message>
<source>The brief is a PDF. Give it a name that ends in .pdf.</source>
<translation>简报为 PDF。请使用以 .pdf 结尾的名称。</translation>
</message>
<message>
<source>The cache is full or cannot be written, so this search cannot be resumed.</source>
<translation>缓存已满或无法写入，因此本次搜索无法续接。</translation>
</message>
<message>
<source>The class {name} has {now:.0%} of the data here, and had {before:.0%} where it was fitted.</source>
<translation>类别 {name} 在此占数据的 {now:.0%}，而拟合时占 {before:.0%}。</translation>
</message>
<message>
<source>The cluster has no workers yet. Waiting for one.</source>
<translation>集群尚无工作节点，正在等待。</translation>
</message>
<message>
<source>The detections have no pictures to compare. A search saves them in a GeoPackage.</source>
<translation>这些目标没有可比较的图片。搜索会将图片保存在 GeoPackage 中。</translation>
</message>
<message>
<source>The exact density of such values is limited to {most:,} pixels, and this image has {count:,}. Set the reference sample (20000 is plenty), or leave the bandwidth automatic.</source>
<translation>此类数值的精确密度最多支持 {most:,} 个像元，而此影像有 {count:,} 个。请设置参考样本（20000 已足够），或使用自动带宽。</translation>
</message>
<message>
<source>The exact density will take about {minutes:.1f} minutes.</source>
<translation>精确密度约需 {minutes:.1f} 分钟。</translation>
</message>
<message>
<source>The exact density would take about {hours:.1f} hours. Set the reference sample (20000 is plenty), or leave the bandwidth automatic.</source>
<translation>精确密度约需 {hours:.1f} 小时。请设置参考样本（20000 已足够），或使用自动带宽。</translation>
</message>
<message>
<source>The features that remain, with their global weights.</source>
<translation>保留下来的特征及其全局权重。</translation>
</message>
<message>
<source>The field that holds each row's cluster.</source>
<translation>存放每行所属聚类的字段。</translation>
</message>
<message>
<source>The figures and curves.</source>
<translation>各项数值和曲线。</translation>
</message>
<message>
<source>The file holds more than {most} spectra. Name one of them.</source>
<translation>文件包含超过 {most} 条光谱。请指定其中一条的名称。</translation>
</message>
<message>
<source>The file lacks its last bytes, so its last {count} rows are left out.</source>
<translation>文件缺少末尾字节，因此略去最后 {count} 行。</translation>
</message>
<message>
<source>The folder cannot be read: {cause}</source>
<translation>无法读取文件夹：{cause}</translation>
</message>
<message>
<source>The folder holds only results of this toolbox.</source>
<translation>文件夹中只有本工具箱的结果。</translation>
</message>
<message>
<source>The format of {path} cannot hold {kind} values unchanged. Use .tif.</source>
<translation>{path} 的格式无法无损保存 {kind} 数值。请使用 .tif。</translation>
</message>
<message>
<source>The ground that each frame covered.</source>
<translation>每张照片覆盖的地面。</translation>
</message>
<message>
<source>The hypercube counts pixels within half a bandwidth in every band.</source>
<translation>超立方体统计每个波段上相差不超过半个带宽的像元。</translation>
</message>
<message>
<source>The image has no colours, so none is favoured.</source>
<translation>影像没有颜色，因此不优先任何颜色。</translation>
</message>
<message>
<source>The image has no keypoints, so every pixel is scored.</source>
<translation>影像没有关键点，因此对所有像元评分。</translation>
</message>
<message>
<source>The image less its predicted background.</source>
<translation>影像减去其预测背景。</translation>
</message>
<message>
<source>The images differ in their bands or data type, so they cannot be compared.</source>
<translation>影像的波段或数据类型不同，无法比较。</translation>
</message>
<message>
<source>The input with score, rank and odd_fields.</source>
<translation>带有 score、rank 和 odd_fields 的输入。</translation>
</message>
<message>
<source>The input with similarity and rank.</source>
<translation>带有相似度和排名的输入。</translation>
</message>
<message>
<source>The known classes must be 1 to {most} distinct values that meet the labels.</source>
<translation>已知类别须有 1 到 {most} 个不同的值，且与标签有重叠。</translation>
</message>
<message>
<source>The labels are the classes' own codes</source>
<translation>标签就是类别本身的代码</translation>
</message>
<message>
<source>The largest count that SACT tries. 0 is 12 for rasters, 60 for tables.</source>
<translation>SACT 尝试的最大数目。0 表示栅格为 12，表格为 60。</translation>
</message>
<message>
<source>The last row is a total. Remove it, or it would count as data.</source>
<translation>最后一行是合计。请删除它，否则会被当作数据。</translation>
</message>
<message>
<source>The layer of the search that the pages came from.</source>
<translation>生成这些页面的那次搜索的图层。</translation>
</message>
<message>
<source>The marks cannot be saved in {name}: {cause}</source>
<translation>无法将标记保存到 {name}：{cause}</translation>
</message>
<message>
<source>The model has format version {version}. Update the plugin to open it.</source>
<translation>模型的格式版本为 {version}。请更新插件后再打开。</translation>
</message>
<message>
<source>The model is for a raster of {wanted} bands, and this has {count}.</source>
<translation>模型适用于 {wanted} 个波段的栅格，而此栅格有 {count} 个。</translation>
</message>
<message>
<source>The model is for the bands {wanted}, and these are {names}.</source>
<translation>模型适用于波段 {wanted}，而此处为 {names}。</translation>
</message>
<message>
<source>The model may not fit these data: the season, the light or the sensor may differ.</source>
<translation>模型可能不适用于这些数据：季节、光照或传感器可能不同。</translation>
</message>
<message>
<source>The network in {path} is damaged. Install it again, or turn its use off.</source>
<translation>{path} 中的网络已损坏。请重新安装，或停用它。</translation>
</message>
<message>
<source>The network is installed in {path}.</source>
<translation>网络已安装在 {path}。</translation>
</message>
<message>
<source>The output holds reviewed detections that cannot stay in it. Choose another name.</source>
<translation>输出中含有无法保留的已审核检测结果。请另选名称。</translation>
</message>
<message>
<source>The output must be a .vrt file.</source>
<translation>输出必须是 .vrt 文件。</translation>
</message>
<message>
<source>The output would replace its input, {path}. Choose another name.</source>
<translation>输出会覆盖其输入 {path}。请换一个名称。</translation>
</message>
<message>
<source>The pictures corrected the heading of {count} frames.</source>
<translation>图像校正了 {count} 帧的航向。</translation>
</message>
<message>
<source>The reference has no value in any field that is compared.</source>
<translation>参考要素在所有比较字段中都没有值。</translation>
</message>
<message>
<source>The row {cells} may be a header or data. Start the table with names that are words.</source>
<translation>行 {cells} 可能是表头也可能是数据。请用文字名称作为表的第一行。</translation>
</message>
<message>
<source>The rows with their cluster, numbered from 1 by size.</source>
<translation>各行及其聚类，按大小从 1 编号。</translation>
</message>
<message>
<source>The same detections, with new ranks for the unreviewed.</source>
<translation>相同的目标，未审查的目标有新的排名。</translation>
</message>
<message>
<source>The same seed gives the same result.</source>
<translation>相同的种子得到相同的结果。</translation>
</message>
<message>
<source>The silhouette peaks at {peak}, but in imagery that parts only the coarsest covers, such as water and land. So more classes are preferred while they form patches, as the weighted curve shows.</source>
<translation>轮廓系数在 {peak} 处最高，但在影像中这只能区分最粗略的地表覆盖，如水体和陆地。因此只要类别仍成片分布，就优先选择更多类别，如加权曲线所示。</translation>
</message>
<message>
<source>The smallest object is larger than the largest.</source>
<translation>最小对象大于最大对象。</translation>
</message>
<message>
<source>The spectrum covers fewer than two of the image's bands.</source>
<translation>光谱覆盖的影像波段少于两个。</translation>
</message>
<message>
<source>The spectrum has {values} values and the image {bands} bands. To resample it, both need wavelengths.</source>
<translation>光谱有 {values} 个值，而影像有 {bands} 个波段。要重采样，两者都需要波长。</translation>
</message>
<message>
<source>The spectrum is multiplied by {factor:g}, to be in the image's units.</source>
<translation>光谱已乘以 {factor:g}，以采用影像的单位。</translation>
</message>
<message>
<source>The swarm then runs there, as published. A single run is faster without.</source>
<translation>粒子群将按发表的方法在 GPU 上运行。单次运行时不用 GPU 更快。</translation>
</message>
<message>
<source>The table has more than {most:,} cells. Use a part of it.</source>
<translation>表格超过 {most:,} 个单元格。请使用其中一部分。</translation>
</message>
<message>
<source>The table has no box for {name}. Give the image's name.</source>
<translation>表中没有 {name} 的框。请给出影像名称。</translation>
</message>
<message>
<source>The take-off elevation is taken as {metres:.1f} m, that of the ground under the first frame.</source>
<translation>起飞点高程取为 {metres:.1f} 米，即第一张照片下方的地面高程。</translation>
</message>
<message>
<source>The truth marks every pixel, so there is no background to compare with.</source>
<translation>真值标记了所有像元，没有可比较的背景。</translation>
</message>
<message>
<source>The truth marks more than {most:,} pixels.</source>
<translation>真值标记的像元超过 {most:,} 个。</translation>
</message>
<message>
<source>The truth marks no valid pixel of the scores. Check that the two overlap.</source>
<translation>真值未标记得分中的任何有效像元。请检查二者是否重叠。</translation>
</message>
<message>
<source>The two fuzzifiers bound each membership.</source>
<translation>两个模糊指数限定每个隶属度的范围。</translation>
</message>
<message>
<source>The two images cannot be laid over each other. Georeference both.</source>
<translation>两幅影像无法叠合。请对两者进行地理配准。</translation>
</message>
<message>
<source>The two images show no common ground.</source>
<translation>两幅影像没有共同的地面。</translation>
</message>
<message>
<source>The values are in other units than the model's: {name} runs from {least:.4g} to {most:.4g}, and in the model from {low:.4g} to {high:.4g}.</source>
<translation>数值的单位与模型不同：{name} 的范围为 {least:.4g} 到 {most:.4g}，而模型中为 {low:.4g} 到 {high:.4g}。</translation>
</message>
<message>
<source>The video cannot be opened. It is cut short, or its format is not known.</source>
<translation>无法打开视频。它不完整，或格式未知。</translation>
</message>
<message>
<source>The video is broken at {time}.</source>
<translation>视频在 {time} 处损坏。</translation>
</message>
<message>
<source>The widest interval among the memberships.</source>
<translation>各隶属度中最宽的区间。</translation>
</message>
<message>
<source>The window must be wider than twice the target, and at most {most}.</source>
<translation>窗口须宽于目标的两倍，且不超过 {most}。</translation>
</message>
<message>
<source>The window's side must be odd, from 3 to {most}.</source>
<translation>窗口边长必须是 3 到 {most} 之间的奇数。</translation>
</message>
<message>
<source>There are no clusters: the data part no better than uniform noise does.</source>
<translation>不存在聚类：数据的可分性不比均匀噪声好。</translation>
</message>
<message>
<source>There is no cluster {number}; the model has {count}.</source>
<translation>不存在聚类 {number}；模型共有 {count} 个。</translation>
</message>
<message>
<source>There is no field {name}. QGIS reads these fields: {names}.</source>
<translation>不存在字段 {name}。QGIS 读到的字段：{names}。</translation>
</message>
<message>
<source>There is no spectrum {name}. The file has: {names}</source>
<translation>没有光谱 {name}。文件中有：{names}</translation>
</message>
<message>
<source>There is not enough memory. Close other programs, or choose a smaller area.</source>
<translation>内存不足。请关闭其他程序或选择较小的区域。</translation>
</message>
<message>
<source>This browser keeps no marks. Export them before you close the page.</source>
<translation>此浏览器不保存标记。请在关闭页面前导出。</translation>
</message>
<message>
<source>This is no layer of detections: it lacks the fields rank, status, note, px and py.</source>
<translation>这不是目标图层：缺少字段 rank、status、note、px 和 py。</translation>
</message>
<message>
<source>This is not a cluster model, or it is damaged ({cause}).</source>
<translation>这不是聚类模型，或文件已损坏（{cause}）。</translation>
</message>
<message>
<source>This is not the network, or it is damaged. Download it again from {url}</source>
<translation>这不是该网络，或已损坏。请从 {url} 重新下载</translation>
</message>
<message>
<source>This is the drone's position, not the object's.</source>
<translation>这是无人机的位置，不是目标的位置。</translation>
</message>
<message>
<source>This job needs {size:.1f} GB of temporary space in {folder}. Free some, point TMPDIR to a larger disk, or choose a smaller area.</source>
<translation>此任务需要 {folder} 中 {size:.1f} GB 的临时空间。请释放空间、将 TMPDIR 指向更大的磁盘或选择较小的区域。</translation>
</message>
<message>
<source>This mark belongs to no detection of the layer: {mark}</source>
<translation>此标记不属于图层中的任何目标：{mark}</translation>
</message>
<message>
<source>This tool finds targets up to {most} pixels wide.</source>
<translation>本工具可查找宽度不超过 {most} 像元的目标。</translation>
</message>
<message>
<source>This tool needs a Python package that is missing or broken: {causes}. Install it with the command below (on Windows, in the OSGeo4W Shell), then restart QGIS.
{command}</source>
<translation>本工具所需的 Python 包缺失或已损坏：{causes}。请用下面的命令安装（Windows 上在 OSGeo4W Shell 中运行），然后重启 QGIS。
{command}</translation>
</message>
<message>
<source>Those most like the confirmed come next.</source>
<translation>与已确认目标最相似的将排在后续最前。</translation>
</message>
<message>
<source>Threshold</source>
<translation>阈值</translation>
</message>
<message>
<source>Threshold of the mask</source>
<translation>掩膜的阈值</translation>
</message>
<message>
<source>To search a folder, give an example image, or detections made in its frames.</source>
<translation>要搜索文件夹，请提供样例影像或来自其中照片的检测结果。</translation>
</message>
<message>
<source>Tolerance</source>
<translation>容差</translation>
</message>
<message>
<source>Top-hat</source>
<translation>顶帽变换</translation>
</message>
<message>
<source>Triangular</source>
<translation>三角</translation>
</message>
<message>
<source>Triweight</source>
<translation>三权</translation>
</message>
<message>
<source>Two outputs have the same file, {path}. Give each its own.</source>
<translation>两个输出使用了同一文件 {path}。请分别指定。</translation>
</message>
<message>
<source>Uncertainty</source>
<translation>不确定性</translation>
</message>
<message>
<source>Undo</source>
<translation>撤销</translation>
</message>
<message>
<source>Uniform noise</source>
<translation>均匀噪声</translation>
</message>
<message>
<source>Unit length</source>
<translation>单位长度</translation>
</message>
<message>
<source>Unless both are georeferenced, their content aligns them.</source>
<translation>除非两者都已地理配准，否则按内容对齐。</translation>
</message>
<message>
<source>Unmark</source>
<translation>取消标记</translation>
</message>
<message>
<source>Unreviewed</source>
<translation>未审核</translation>
</message>
<message>
<source>Unset, any of the file's spectra is sought.</source>
<translation>未设置时查找文件中的任一光谱。</translation>
</message>
<message>
<source>Unset, it follows from the scores.</source>
<translation>未设置时由得分栅格确定。</translation>
</message>
<message>
<source>Upper fuzzifier</source>
<translation>模糊指数上限</translation>
</message>
<message>
<source>Use the GPU</source>
<translation>使用 GPU</translation>
</message>
<message>
<source>Use the network</source>
<translation>使用网络模型</translation>
</message>
<message>
<source>User's accuracy</source>
<translation>用户精度</translation>
</message>
<message>
<source>Validity, on the scaled sample</source>
<translation>有效性（基于缩放后的样本）</translation>
</message>
<message>
<source>Vanished</source>
<translation>消失</translation>
</message>
<message>
<source>Warnings</source>
<translation>警告</translation>
</message>
<message>
<source>Warnings of the search: {count}</source>
<translation>搜索的警告：{count}</translation>
</message>
<message>
<source>Waypoints</source>
<translation>航点</translation>
</message>
<message>
<source>Waypoints are written as .gpx, .kml or .geojson.</source>
<translation>航点可写为 .gpx、.kml 或 .geojson。</translation>
</message>
<message>
<source>Weight temperature (Tv)</source>
<translation>权重温度 (Tv)</translation>
</message>
<message>
<source>Weighted by count</source>
<translation>按簇数加权</translation>
</message>
<message>
<source>Weights</source>
<translation>权重</translation>
</message>
<message>
<source>What the swarm seeks.</source>
<translation>粒子群优化的目标。</translation>
</message>
<message>
<source>What to resemble: a selection, or a layer with the same fields.</source>
<translation>要与之相似的对象：选中的要素或具有相同字段的图层。</translation>
</message>
<message>
<source>What was to be searched, to show the gaps.</source>
<translation>应搜索的范围，用于显示空缺。</translation>
</message>
<message>
<source>Where is {name}?</source>
<translation>{name} 在哪里？</translation>
</message>
<message>
<source>Where the first centres come from when the count is given.</source>
<translation>给定数目时初始中心的来源。</translation>
</message>
<message>
<source>Whole frame</source>
<translation>整帧</translation>
</message>
<message>
<source>Wider</source>
<translation>更广</translation>
</message>
<message>
<source>Window (pixels)</source>
<translation>窗口（像元）</translation>
</message>
<message>
<source>Windows that touch an example are no matches.</source>
<translation>与样例相接触的窗口不算匹配。</translation>
</message>
<message>
<source>With its subfolders, or the path of one video, photo or orthomosaic. Nothing is written there.</source>
<translation>含其子文件夹，或单个视频、照片或正射影像的路径。不会在其中写入任何内容。</translation>
</message>
<message>
<source>With no known classes, the labelling is judged by the values alone. Its silhouette is {value:.2f}.</source>
<translation>没有已知类别，因此仅根据数值评价该标注。其轮廓系数为 {value:.2f}。</translation>
</message>
<message>
<source>With people first, every fourth place still goes to the oddest thing.</source>
<translation>人员优先时，每四个位置仍有一个留给最异常的事物。</translation>
</message>
<message>
<source>Within {metres:g} m.</source>
<translation>误差在 {metres:g} 米以内。</translation>
</message>
<message>
<source>Without it, the ground is level with the take-off point.</source>
<translation>若不提供，则认为地面与起飞点等高。</translation>
</message>
<message>
<source>Written</source>
<translation>生成时间</translation>
</message>
<message>
<source>Xie-Beni index (lower is better)</source>
<translation>Xie-Beni 指数（越低越好）</translation>
</message>
<message>
<source>a GPS position</source>
<translation>GPS 位置</translation>
</message>
<message>
<source>a band file is broken or lies in another CRS.</source>
<translation>某个波段文件已损坏或坐标系不同。</translation>
</message>
<message>
<source>a frame is broken.</source>
<translation>某一帧已损坏。</translation>
</message>
<message>
<source>a label</source>
<translation>标签</translation>
</message>
<message>
<source>a row is cut short.</source>
<translation>有一行不完整。</translation>
</message>
<message>
<source>a view that meets the ground</source>
<translation>与地面相交的视线</translation>
</message>
<message>
<source>all its bands are marked bad or are quality layers. Choose the bands to use.</source>
<translation>所有波段都被标为坏波段或质量层。请选择要使用的波段。</translation>
</message>
<message>
<source>an identifier</source>
<translation>标识符</translation>
</message>
<message>
<source>anomaly,outlier,density,infrared,hyperspectral</source>
<translation>异常,离群,密度,红外,高光谱</translation>
</message>
<message>
<source>anomaly,rescue,drone,person,target,thermal,hyperspectral</source>
<translation>异常,搜救,无人机,人员,目标,热红外,高光谱</translation>
</message>
<message>
<source>dates</source>
<translation>日期</translation>
</message>
<message>
<source>empty</source>
<translation>空</translation>
</message>
<message>
<source>fuzzy,classification,unsupervised,attributes</source>
<translation>模糊,分类,非监督,属性</translation>
</message>
<message>
<source>fuzzy,classification,unsupervised,land cover</source>
<translation>模糊,分类,非监督,土地覆盖</translation>
</message>
<message>
<source>it has more than {most:,} pixels. Choose a smaller area.</source>
<translation>其像元超过 {most:,} 个。请选择较小的区域。</translation>
</message>
<message>
<source>it has no two readable frames of 30 pixels or more.</source>
<translation>其中没有两帧可读取且不小于 30 像元的画面。</translation>
</message>
<message>
<source>it has {count} bands; choose at most {most}.</source>
<translation>它有 {count} 个波段；最多可选择 {most} 个。</translation>
</message>
<message>
<source>it holds no spectrum.</source>
<translation>其中没有光谱。</translation>
</message>
<message>
<source>it holds other layers: {names}. Choose another name.</source>
<translation>其中含有其他图层：{names}。请另选名称。</translation>
</message>
<message>
<source>it holds several rasters; choose one of them: {names}</source>
<translation>它包含多个栅格；请选择其一：{names}</translation>
</message>
<message>
<source>it is a folder.</source>
<translation>这是一个文件夹。</translation>
</message>
<message>
<source>it is an image, and no spectral library.</source>
<translation>它是影像，不是波谱库。</translation>
</message>
<message>
<source>it is larger than {most} MB.</source>
<translation>它大于 {most} MB。</translation>
</message>
<message>
<source>it is no export of a review page.</source>
<translation>它不是审查页面导出的文件。</translation>
</message>
<message>
<source>it is not UTF-8. Save it as CSV UTF-8.</source>
<translation>它不是 UTF-8。请另存为 CSV UTF-8。</translation>
</message>
<message>
<source>it is not a folder.</source>
<translation>这不是文件夹。</translation>
</message>
<message>
<source>it is not a raster.</source>
<translation>这不是栅格。</translation>
</message>
<message>
<source>it is open. Remove its layer from the project, or choose another name.</source>
<translation>文件已打开。请从工程中移除其图层，或另选名称。</translation>
</message>
<message>
<source>it is read-only. Save it as a GeoPackage.</source>
<translation>它是只读的。请另存为 GeoPackage。</translation>
</message>
<message>
<source>it is write-protected.</source>
<translation>文件有写保护。</translation>
</message>
<message>
<source>it lacks {name}.</source>
<translation>它缺少 {name}。</translation>
</message>
<message>
<source>it would share {name} with another layer.</source>
<translation>它将与另一图层共用 {name}。</translation>
</message>
<message>
<source>its extension names no vector format that keeps fields. Use .gpkg.</source>
<translation>其扩展名不是能保留字段的矢量格式。请使用 .gpkg。</translation>
</message>
<message>
<source>its pixels are complex numbers. Convert them to amplitude first.</source>
<translation>其像元为复数。请先转换为振幅。</translation>
</message>
<message>
<source>k-NN mean</source>
<translation>k-NN 均值</translation>
</message>
<message>
<source>macOS does not let this build of QGIS compile code, which this tool needs. Install QGIS from conda-forge instead.</source>
<translation>macOS 不允许此 QGIS 版本编译代码，而本工具需要这样做。请改从 conda-forge 安装 QGIS。</translation>
</message>
<message>
<source>rescue,review,marks,waypoints,GPX,brief</source>
<translation>救援,审查,标记,航点,GPX,简报</translation>
</message>
<message>
<source>satellite,outline,accuracy,ROC,validity</source>
<translation>卫星,轮廓,精度,ROC,有效性</translation>
</message>
<message>
<source>similar,match,rank,retrieval,neighbours</source>
<translation>相似,匹配,排序,检索,近邻</translation>
</message>
<message>
<source>subtitles with a GPS position</source>
<translation>带 GPS 位置的字幕</translation>
</message>
<message>
<source>such a file is only a part of a layer.</source>
<translation>此类文件只是图层的一部分。</translation>
</message>
<message>
<source>text</source>
<translation>文本</translation>
</message>
<message>
<source>the area has no polygon that overlaps the image.</source>
<translation>区域中没有与影像重叠的多边形。</translation>
</message>
<message>
<source>the camera's pitch</source>
<translation>相机俯仰角</translation>
</message>
<message>
<source>the file is shorter than its header says; it is truncated.</source>
<translation>文件比头文件所述的短，已被截断。</translation>
</message>
<message>
<source>the focal length</source>
<translation>焦距</translation>
</message>
<message>
<source>the heading</source>
<translation>航向</translation>
</message>
<message>
<source>the height over the ground</source>
<translation>离地高度</translation>
</message>
<message>
<source>there is no band {number}; the bands are 1 to {count}.</source>
<translation>不存在波段 {number}；波段为 1 到 {count}。</translation>
</message>
<message>
<source>{count:,} pixels lack some bands, which are estimated from their others.</source>
<translation>{count:,} 个像素缺少部分波段，已根据其余波段估算。</translation>
</message>
<message>
<source>{count} bands lie outside the spectrum, and are left out.</source>
<translation>{count} 个波段在光谱范围之外，已略去。</translation>
</message>
<message>
<source>{count} clusters cannot be made from {distinct} distinct samples.</source>
<translation>无法由 {distinct} 个不同样本构成 {count} 个聚类。</translation>
</message>
<message>
<source>{count} frames cannot be laid on the ground, such as {names}. They lack {missing}.</source>
<translation>{count} 帧无法定位到地面，如 {names}。它们缺少{missing}。</translation>
</message>
<message>
<source>{count} frames were searched before, and are not redone.</source>
<translation>{count} 帧此前已搜索过，不再重做。</translation>
</message>
<message>
<source>{count} more files were not searched.</source>
<translation>另有 {count} 个文件未搜索。</translation>
</message>
<message>
<source>{count} of {total} detections are not placed on the ground. They have the drone's position, or none.</source>
<translation>{total} 个目标中有 {count} 个未定位到地面。它们只有无人机的位置，或没有位置。</translation>
</message>
<message>
<source>{count} of {total} frames are aligned by their pictures.</source>
<translation>{total} 帧中有 {count} 帧已按图像对齐。</translation>
</message>
<message>
<source>{count} reviewed detections keep their marks. {missed} of them were not found again, and come last.</source>
<translation>{count} 个已审核的检测结果保留了标记。其中 {missed} 个未再次找到，排在最后。</translation>
</message>
<message>
<source>{count} spots stay at one pixel while the ground moves, and rank lower.</source>
<translation>{count} 个斑点在地面移动时停留在同一像素，排名已降低。</translation>
</message>
<message>
<source>{count} waypoints are in {points}, and the brief is {brief}.</source>
<translation>{count} 个航点在 {points} 中，简报为 {brief}。</translation>
</message>
<message>
<source>{done} of {total} detections: {confirmed} confirmed, {rejected} rejected</source>
<translation>{total} 个目标中的 {done} 个：确认 {confirmed}，排除 {rejected}</translation>
</message>
<message>
<source>{entry} names no colour. Use a hex value such as #1e50c8, or one of: {names}.</source>
<translation>{entry} 未指明颜色。请使用 #1e50c8 这样的十六进制值，或以下之一：{names}。</translation>
</message>
<message>
<source>{id} DRONE POS</source>
<translation>{id} 无人机位置</translation>
</message>
<message>
<source>{id} has only the drone's position.</source>
<translation>{id} 只有无人机的位置。</translation>
</message>
<message>
<source>{id} is confirmed, but has no position and so no waypoint.</source>
<translation>{id} 已确认，但没有位置，因此没有航点。</translation>
</message>
<message>
<source>{id} is no longer in the layer.</source>
<translation>{id} 已不在图层中。</translation>
</message>
<message>
<source>{label} (logarithmic)</source>
<translation>{label}（对数）</translation>
</message>
<message>
<source>{method} gives {count} classes. The largest, {name}, has {share:.0%} of the data.</source>
<translation>{method} 给出 {count} 个类别。最大的类别 {name} 占数据的 {share:.0%}。</translation>
</message>
<message>
<source>{name} has no rows.</source>
<translation>{name} 没有数据行。</translation>
</message>
<message>
<source>{name} is a map service, not a file of pixel values. Export the part you need as GeoTIFF.</source>
<translation>{name} 是地图服务，不是像元值文件。请将所需部分导出为 GeoTIFF。</translation>
</message>
<message>
<source>{name} was not searched. {cause}</source>
<translation>未搜索 {name}。{cause}</translation>
</message>
<message>
<source>{path} cannot be laid over the image: they differ in size, and one has no georeferencing.</source>
<translation>无法将 {path} 叠加到影像上：二者大小不同，且其中之一没有地理配准。</translation>
</message>
<message>
<source>{path} has several bands, and none is a cloud mask named QA_PIXEL, SCL or HLS Fmask.</source>
<translation>{path} 有多个波段，但没有名为 QA_PIXEL、SCL 或 HLS Fmask 的云掩膜。</translation>
</message>
<message>
<source>{path} holds more than {most:,} files. Choose a subfolder.</source>
<translation>{path} 含有超过 {most:,} 个文件。请选择子文件夹。</translation>
</message>
<message>
<source>{path} holds no Landsat or Sentinel-2 band files.</source>
<translation>{path} 不含 Landsat 或 Sentinel-2 波段文件。</translation>
</message>
<message>
<source>{path} holds no file of these kinds: {kinds}</source>
<translation>{path} 不含以下类型的文件：{kinds}</translation>
</message>
<message>
<source>{path} holds no video and no subfolder of frames.</source>
<translation>{path} 不含视频或帧子文件夹。</translation>
</message>
<message>
<source>{path} holds several scenes. Choose one file of the scene that you want.</source>
<translation>{path} 含有多景影像。请选择所需影像的一个文件。</translation>
</message>
<message>
<source>{path} is being edited. Save the edits and stop editing, then run again.</source>
<translation>{path} 正在编辑中。请保存并停止编辑后再运行。</translation>
</message>
<message>
<source>{path} is no longer the picture that was searched.</source>
<translation>{path} 已不是当初搜索的图片。</translation>
</message>
<message>
<source>{share:.0%} of the values lie outside the range that it was fitted on.</source>
<translation>{share:.0%} 的值超出了拟合时的范围。</translation>
</message>
<message>
<source>{share:.1%} of the image is flat fill of value {value:g}, and is left out.</source>
<translation>图像的 {share:.1%} 是值为 {value:g} 的平坦填充区，已排除。</translation>
</message>
<message>
<source>{status} is no status.</source>
<translation>{status} 不是有效状态。</translation>
</message>
<message>
<source>{text} stands among its numbers.</source>
<translation>{text} 夹在其数字之间。</translation>
</message>
<message>
<source>{tool} for tables</source>
<translation>{tool}（表格）</translation>
</message>
<message>
<source>{unreviewed} left, {confirmed} confirmed, {rejected} rejected</source>
<translation>剩余 {unreviewed}，确认 {confirmed}，排除 {rejected}</translation>
</message>
<message>
<source>{what} by band</source>
<translation>各波段的{what}</translation>
</message>
</context>
</TS>
